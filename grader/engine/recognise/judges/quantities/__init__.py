"""Numbers, their units and the working that leads to them."""
