"""The window, the GPU, fonts, sound and devices."""
