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
    code-overflow: wrap
    tbl-colwidths: false
    css: styles.css
    # At 1280 px this leaves room for 110 columns of code.
    grid:
      sidebar-width: 270px
      body-width: 1000px
      margin-width: 180px
      gutter-width: 1rem

website:
  title: phylosdf_nb
  page-navigation: true
  search: false # search.js takes its place: it knows that Eq. 1 is not Eq. 11
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - text: Home
        href: index.ipynb
      - text: The tour
        href: 00_tour.ipynb
      - section: 1. Scans and trees
        contents: 01_data/*.ipynb
      - section: 2. Signed distance fields
        contents: 02_sdf/*.ipynb
      - section: 3. Generating skulls
        contents: 03_generate/*.ipynb
      - section: 4. Evolution
        contents: 04_evolution/*.ipynb
      - section: 5. The model
        contents: 05_model/*.ipynb
      - section: 6. Evaluation
        contents: 06_evaluate/*.ipynb
      - section: 7. Creatures
        contents: 07_creatures/*.ipynb
      - section: 8. Commands
        contents: 08_apps/*.ipynb
      - section: 9. The papers, checked
        contents: 09_paper/*.ipynb
      - section: Guides
        contents: guides/*.ipynb
      - text: The finches' report
        href: /report.html
      - section: Internals
        contents:
          - section: Core
            contents: 90_internals/core/*.ipynb
          - section: Drawing
            contents: 90_internals/viz/*.ipynb
      - section: Reproducing the results
        contents: 91_reproduce/*.ipynb
