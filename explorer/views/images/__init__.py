"""The view "Images", for a table whose columns are the pixels of a square picture, such as the digits."""
