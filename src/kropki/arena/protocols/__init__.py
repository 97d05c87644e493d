"""Our engine on standard input and output, and the words of the protocols that it speaks."""
