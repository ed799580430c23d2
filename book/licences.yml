# Other people's software in the built site. `dicebook.publish.licences` says what the keys mean.
MathJax:
  use: Sets the maths
  licences: [Apache-2.0]
  source: https://github.com/mathjax/MathJax-src
  notice: By the MathJax Consortium.
Pyodide:
  use: Runs Python in the browser
  licences: [MPL-2.0]
  source: https://github.com/pyodide/pyodide
  notice: >-
    By the Pyodide contributors and Mozilla. Two files are renamed, and part of its Python library is compiled.
  with_panels: true
Python:
  use: Inside Pyodide
  licences: [Python-2.0]
  source: https://github.com/python/cpython
  notice: |
    Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
    Copyright (c) 2000 BeOpen.com.
    Copyright (c) 1995-2001 Corporation for National Research Initiatives.
    Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam.

    Pyodide compiles it to WebAssembly, with the patches in Pyodide's source, and leaves out part
    of the standard library. Doc/license.rst in Python's source has the notices of all that
    Python itself incorporates.
  with_panels: true
Emscripten and C libraries:
  use: Inside Pyodide
  licences: [MIT, BSD-2-Clause, BSD-3-Clause, Zlib, bzip2-1.0.6]
  source: https://github.com/pyodide/pyodide
  notice: |
    Emscripten (MIT): Copyright (c) 2010-2014 Emscripten authors.
    musl (MIT): Copyright (c) 2005-2020 Rich Felker, et al.
    libffi (MIT): Copyright (c) Anthony Green, Red Hat, Inc and others.
    Expat (MIT): Copyright (c) 1998, 1999, 2000 Thai Open Source Software Center Ltd and Clark Cooper.
    libmpdec (BSD-2-Clause): Copyright (c) Stefan Krah.
    zlib (Zlib): Copyright (c) Jean-loup Gailly and Mark Adler.
    Zstandard (BSD-3-Clause): Copyright (c) Meta Platforms, Inc. and affiliates.
    bzip2 (its own licence): Copyright (c) Julian R Seward.

    SQLite and xz's liblzma ask for no notice. Pyodide's source lists all that it is built with.
  with_panels: true
SymPy:
  use: Algebra in the page's cells
  licences: [BSD-3-Clause]
  source: https://github.com/sympy/sympy
  package: sympy
  with_panels: true
mpmath:
  use: Needed by SymPy
  licences: [BSD-3-Clause]
  source: https://github.com/fredrik-johansson/mpmath
  package: mpmath
  with_panels: true
openpyxl:
  use: Reads workbooks in the page
  licences: [MIT]
  source: https://foss.heptapod.net/openpyxl/openpyxl
  package: openpyxl
  with_panels: true
et_xmlfile:
  use: Needed by openpyxl
  licences: [MIT]
  source: https://foss.heptapod.net/openpyxl/et_xmlfile
  package: et_xmlfile
  with_panels: true
Beautiful Soup:
  use: Decodes text files in the page
  licences: [MIT]
  source: https://www.crummy.com/software/BeautifulSoup/bs4/
  package: beautifulsoup4
  with_panels: true
Soup Sieve:
  use: Needed by Beautiful Soup
  licences: [MIT]
  source: https://github.com/facelessuser/soupsieve
  package: soupsieve
  with_panels: true
typing_extensions:
  use: Needed by Beautiful Soup
  licences: [PSF-2.0]
  source: https://github.com/python/typing_extensions
  package: typing_extensions
  with_panels: true
typst.ts:
  use: Makes PDFs in the browser
  licences: [Apache-2.0]
  source: https://github.com/Myriad-Dreamin/typst.ts
  notice: >-
    By Myriad-Dreamin. It contains Typst, under the same licence, and the Rust libraries that
    Cargo.lock in its source lists, under theirs. It is unchanged, but renamed and compressed.
    The NOTICE of Typst 0.14.2 follows the licence.
  attached: typst-NOTICE.txt
  with_panels: true
DOMPurify:
  use: Makes safe what a reader's game draws
  licences: [Apache-2.0]
  source: https://github.com/cure53/DOMPurify
  notice: >-
    Copyright (c) Cure53 and other contributors, who also offer it under the MPL 2.0. It is
    unchanged, but renamed.
  with_panels: true
Source Serif Pro:
  use: The typeface of the text
  licences: [OFL-1.1]
  source: https://github.com/adobe-fonts/source-serif-pro
  package: font-source-serif-pro
Source Sans Pro:
  use: The typeface of the headings, tables, figures and handouts
  licences: [OFL-1.1]
  source: https://github.com/adobe-fonts/source-sans-pro
  package: font-source-sans-pro
DejaVu Sans:
  use: In figures and handouts, the signs and alphabets that Source Sans Pro lacks
  licences: [Bitstream-Vera]
  source: http://dejavu.sourceforge.net
  package: matplotlib
  file: LICENSE_DEJAVU
Sphinx:
  use: The pages' basic scripts and styles
  licences: [BSD-2-Clause]
  source: https://github.com/sphinx-doc/sphinx
  package: sphinx
PyData Sphinx Theme:
  use: The pages' look
  licences: [BSD-3-Clause]
  source: https://github.com/pydata/pydata-sphinx-theme
  package: pydata-sphinx-theme
Sphinx Book Theme:
  use: The pages' look
  licences: [BSD-3-Clause]
  source: https://github.com/executablebooks/sphinx-book-theme
  package: sphinx-book-theme
Bootstrap and Popper:
  use: Inside the theme
  licences: [MIT]
  source: https://github.com/twbs/bootstrap
  notice: |
    Bootstrap: Copyright 2011-2024 The Bootstrap Authors.
    Popper: Copyright (c) 2019 Federico Zivolo.
Font Awesome Free:
  use: The theme's icons
  licences: [CC-BY-4.0, OFL-1.1, MIT]
  source: https://fontawesome.com
  notice: >-
    Copyright 2024 Fonticons, Inc. The icons are under CC BY 4.0, the fonts under the SIL Open
    Font License, and the code under the MIT licence.
MyST-NB:
  use: The style of notebook cells
  licences: [BSD-3-Clause]
  source: https://github.com/executablebooks/myst-nb
  package: myst-nb
Pygments:
  use: The colours of code
  licences: [BSD-2-Clause]
  source: https://github.com/pygments/pygments
  package: pygments
Accessible Pygments:
  use: The colours of code
  licences: [BSD-3-Clause]
  source: https://github.com/Quansight-Labs/accessible-pygments
  package: accessible-pygments
sphinx-copybutton:
  use: The copy buttons
  licences: [MIT]
  source: https://github.com/executablebooks/sphinx-copybutton
  package: sphinx-copybutton
clipboard.js:
  use: Inside sphinx-copybutton
  licences: [MIT]
  source: https://clipboardjs.com/
  notice: Copyright (c) Zeno Rocha.
sphinx-design:
  use: Comes with Jupyter Book
  licences: [MIT]
  source: https://github.com/executablebooks/sphinx-design
  package: sphinx-design
sphinx-thebe:
  use: Comes with Jupyter Book
  licences: [MIT]
  source: https://github.com/executablebooks/sphinx-thebe
  package: sphinx-thebe
sphinx-togglebutton:
  use: Comes with Jupyter Book
  licences: [MIT]
  source: https://github.com/executablebooks/sphinx-togglebutton
  package: sphinx-togglebutton
