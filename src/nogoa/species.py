"""The model species, by the names that users and the archives give them."""

from typing import NamedTuple


class ModelSpecies(NamedTuple):
    """`taxon` is NCBI's number and `mnemonic` UniProt's name. `in_goa` if EBI has a folder under `name`."""

    name: str
    taxon: int
    mnemonic: str
    in_goa: bool = True


MODEL_SPECIES = (
    ModelSpecies("human", 9606, "HUMAN"),
    ModelSpecies("mouse", 10090, "MOUSE"),
    ModelSpecies("rat", 10116, "RAT"),
    ModelSpecies("cow", 9913, "BOVIN"),
    ModelSpecies("pig", 9823, "PIG"),
    ModelSpecies("dog", 9612, "CANLF"),
    ModelSpecies("chicken", 9031, "CHICK"),
    ModelSpecies("zebrafish", 7955, "DANRE"),
    ModelSpecies("fly", 7227, "DROME"),
    ModelSpecies("worm", 6239, "CAEEL"),
    ModelSpecies("arabidopsis", 3702, "ARATH"),
    ModelSpecies("dicty", 44689, "DICDI"),
    ModelSpecies("yeast", 4932, "YEAST"),
    ModelSpecies("pombe", 4896, "SCHPO", in_goa=False),
    ModelSpecies("ecoli", 562, "ECOLI", in_goa=False),
)
