"""The deflection lab: see the maths, shape it, feel it, and save it."""
