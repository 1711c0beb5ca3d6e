import io

import pytest
from openpyxl import Workbook


@pytest.fixture(scope="session")
def workbook():
    """Makes the bytes of an xlsx file from sheet titles and their rows."""

    def make(**sheets):
        book = Workbook()
        book.remove(book.active)
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        file = io.BytesIO()
        book.save(file)
        return file.getvalue()

    return make
