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
      - section: 1. Signed distance fields
        contents: 01_sdf/*.ipynb
      - section: 2. Augmentation
        contents: 02_augmentation/*.ipynb
      - section: 3. Residual CFM
        contents: 03_residual_cfm/*.ipynb
      - section: 4. Baselines
        contents: 04_baselines/*.ipynb
      - section: 5. Verification tests
        contents: 05_verification/*.ipynb
      - section: 6. Leave one species out
        contents: 06_loso/*.ipynb
      - section: 7. Point-DiT
        contents: 07_point_dit/*.ipynb
      - section: 8. Results
        contents: 08_results/*.ipynb
      - section: Guides
        contents: guides/*.ipynb
      - text: The finches' report
        href: /report.html
      - section: Toolkit
        contents:
          - section: Scans and trees
            contents: toolkit/data/*.ipynb
          - section: The atlas and other decoders
            contents: toolkit/atlas/*.ipynb
          - section: The model
            contents: toolkit/model/*.ipynb
          - section: Evolution
            contents: toolkit/evolution/*.ipynb
          - section: Commands
            contents: toolkit/apps/*.ipynb
      - section: Internals
        contents:
          - section: Core
            contents: internals/core/*.ipynb
          - section: Drawing
            contents: internals/viz/*.ipynb
      - section: Reproducing the results
        contents: reproduce/*.ipynb
