project:
  type: website
  output-dir: _docs

execute:
  enabled: false

format:
  html:
    theme: default
    toc: true
    html-math-method: mathml
    code-overflow: scroll
    css: styles.css
    grid:
      body-width: 960px

website:
  title: phylosdf_nb
  page-navigation: true
  sidebar:
    style: docked
    search: true
    collapse-level: 1
    contents:
      - text: Home
        href: index.ipynb
      - text: The finches' report
        href: /report.html
      - section: Guides
        contents: guides/*.ipynb
      - section: The papers, checked
        contents: 09_paper/*.ipynb
      - section: Basics
        contents: 00_core/*.ipynb
      - section: Drawing
        contents: 00_viz/*.ipynb
      - section: Data
        contents: 01_data/*.ipynb
      - section: "Stage 1: shapes"
        contents: 02_sdf/*.ipynb
      - section: "Stages 2 and 3: variation"
        contents: 03_generate/*.ipynb
      - section: Evolution
        contents: 04_evolution/*.ipynb
      - section: The model
        contents: 05_model/*.ipynb
      - section: Evaluation
        contents: 06_evaluate/*.ipynb
      - section: Creatures
        contents: 07_creatures/*.ipynb
      - section: Commands
        contents: 08_apps/*.ipynb
