"""The page's lesson editor.

The lesson that is being edited, the *draft*, is simply the text of a TOML file, with its pictures beside it.
Each control changes that text, so whatever else its author wrote by hand stays, comments included. The page
shows the draft as an open lesson, which is the live preview.

This package needs tomlkit, which a student's browser downloads only on demand. So import it late.
"""
