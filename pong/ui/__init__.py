"""The screens and what they are made of. Only a host knows what they run on."""
