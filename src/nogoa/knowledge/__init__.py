"""What GO and NCBI publish about what cannot be right: the files of a knowledge folder, and what they imply."""

from nogoa.knowledge.folder import Knowledge, load_knowledge

__all__ = ["Knowledge", "load_knowledge"]
