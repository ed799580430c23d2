title: Dice Games, Solved Exactly
author: The dicebook contributors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, docs, node_modules, src, tests]

execute:
  # The extension runs the notebooks itself, with papermill.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [dollarmath]

html:
  # The site's public address, for citations. DICEBOOK_SITE_URL overrides it.
  baseurl: ""
  home_page_in_navbar: false  # the mark and the title lead there
  extra_footer: <p>By the dicebook contributors. Our text is under CC BY 4.0, and our code under the MIT licence.</p>

bibtex_bibfiles: [book/references.bib]

sphinx:
  recursive_update: true
  extra_extensions: [sphinx.ext.autodoc, dicebook.publish.extension]
  config:
    project: Dice Games, Solved Exactly
    language: en
    nitpicky: true
    default_role: code
    myst_heading_anchors: 3
    nb_render_markdown_format: myst
    autodoc_typehints: none
    autodoc_member_order: bysource
    bibtex_default_style: plain
    mathjax_path: mathjax.js
    togglebutton_open_on_print: false
    html_context: {default_mode: auto}
    html_favicon: book/_static/die.svg
    html_static_path: [book/_static]
    html_css_files: [type.css, book.css, passages.css, exhibits.css, theme.css, moving.css, panel.css, play.css, pool.css, cells.css]
    html_js_files:  # the priority puts them ahead of MathJax, which is large
      - [local.js, {defer: defer, priority: 400}]
      - [start.js, {defer: defer, priority: 400}]
      - [reading.js, {defer: defer, priority: 400}]
      - [guess.js, {defer: defer, priority: 400}]
      - [cite.js, {defer: defer, priority: 400}]
      - [copy.js, {defer: defer, priority: 400}]
      - [maths.js, {defer: defer, priority: 400}]
    templates_path: [book/_templates]
    copybutton_prompt_text: '>>> |\.\.\. |\.\.\.$'
    copybutton_prompt_is_regexp: true
    html_theme_options:
      navbar_persistent: []  # or the menu is dead on a phone
      article_header_start: [toggle-primary-sidebar.html, home.html]
      footer_content_items: [extra-footer.html]
      show_navbar_depth: 2
      show_toc_level: 2
      toc_title: On this page
      shorten_urls: false  # a reference gives its whole address
      use_fullscreen_button: false
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
