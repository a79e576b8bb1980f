"""The IVS Bench site."""
