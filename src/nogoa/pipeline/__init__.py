"""What the Snakefile and its scripts share. The modules that the Snakefile reads import nothing heavy."""
