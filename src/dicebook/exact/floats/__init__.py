"""Big games, with numpy and scipy. Floats only propose: whole numbers check every answer.

The browser has neither library, so import these modules only where they are needed.
"""
