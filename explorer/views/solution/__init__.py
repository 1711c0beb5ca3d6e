"""The view "Solution", which has the whole answer in one place.

`answer.py` collects the numbers, `quantities.py` spells each as a fraction or a decimal, and `copying.py`
writes them as text or TeX. `view.py` shows them.
"""
