"""The tile step compiled for the CPU with Numba. The PyTorch step defines it, and tests hold it to that."""
