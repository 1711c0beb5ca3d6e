"""The look of the page: colours, notation, charts, and the blocks that views are made of."""
