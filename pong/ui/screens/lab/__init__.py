"""The deflection lab: see the maths, shape it, feel it, and save it."""

from pong.ui.screens.lab.screen import LabScreen as LabScreen
