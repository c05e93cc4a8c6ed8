"""Tasks as the arrays that the kernels read: one module for each kind of task."""
