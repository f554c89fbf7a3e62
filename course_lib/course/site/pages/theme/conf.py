"""Sphinx's settings."""

project = html_title = "Linear models"
copyright = "The lm-course authors. Lessons under CC BY 4.0, code under the MIT licence"
extensions = ["course_lib.course.site.pages.sections"]
smartquotes = False

html_theme = "furo"
html_static_path = ["static"]
html_favicon = "static/icon.svg"
html_css_files = ["pages.css"]
html_js_files = ["pages.js", ("mathjax/tex-chtml-full.js", {"defer": "defer"})]
html_copy_source = False
html_use_index = False
html_theme_options = {
    "top_of_page_buttons": [],
    "light_css_variables": {
        "color-brand-primary": "#0068a3",
        "color-brand-content": "#0068a3",
        "color-brand-visited": "#0068a3",
        "color-on-brand": "white",
        "plot-filter": "none",
    },
    "dark_css_variables": {
        "color-brand-primary": "#56b4e9",
        "color-brand-content": "#56b4e9",
        "color-brand-visited": "#56b4e9",
        "color-on-brand": "#06202e",
        "plot-filter": "invert(0.95) hue-rotate(180deg) brightness(1.35)",  # As in jupyter/lab.
    },
}
pygments_dark_style = "github-dark"
