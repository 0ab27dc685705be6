"""The groups above each species of the paper's study, by NCBI taxonomy number, from the widest."""

from collections.abc import Mapping

Lineage = Mapping[int, str]


def _groups(text: str) -> dict[int, str]:
    entries = (entry.strip().partition(" ") for entry in text.split(","))
    return {int(number): name for number, _, name in entries}


_EUKARYOTE = "131567 cellular organisms, 2759 Eukaryota"
_AMNIOTE = f"""{_EUKARYOTE}, 33154 Opisthokonta, 33208 Metazoa, 6072 Eumetazoa, 33213 Bilateria,
    33511 Deuterostomia, 7711 Chordata, 89593 Craniata, 7742 Vertebrata, 7776 Gnathostomata, 117570 Teleostomi,
    117571 Euteleostomi, 8287 Sarcopterygii, 1338369 Dipnotetrapodomorpha, 32523 Tetrapoda, 32524 Amniota"""
_PLACENTAL = f"{_AMNIOTE}, 40674 Mammalia, 32525 Theria, 9347 Eutheria, 1437010 Boreoeutheria"
_YEAST = f"""{_EUKARYOTE}, 33154 Opisthokonta, 4751 Fungi, 451864 Dikarya, 4890 Ascomycota,
    716545 saccharomyceta, 147537 Saccharomycotina, 4891 Saccharomycetes, 4892 Saccharomycetales,
    4893 Saccharomycetaceae, 4930 Saccharomyces, 4932 Saccharomyces cerevisiae"""
_LINEAGES = (
    f"""{_PLACENTAL}, 314146 Euarchontoglires, 9443 Primates, 376913 Haplorrhini, 314293 Simiiformes,
    9526 Catarrhini, 314295 Hominoidea, 9604 Hominidae, 207598 Homininae, 9605 Homo, 9606 Homo sapiens""",
    f"""{_PLACENTAL}, 314146 Euarchontoglires, 314147 Glires, 9989 Rodentia, 1963758 Myomorpha,
    337687 Muroidea, 10066 Muridae, 39107 Murinae, 10088 Mus, 10090 Mus musculus""",
    f"""{_PLACENTAL}, 314145 Laurasiatheria, 91561 Artiodactyla, 9845 Ruminantia, 35500 Pecora, 9895 Bovidae,
    27592 Bovinae, 9903 Bos, 9913 Bos taurus""",
    f"""{_AMNIOTE}, 8457 Sauropsida, 32561 Sauria, 1329799 Archelosauria, 8492 Archosauria, 436486 Dinosauria,
    436489 Saurischia, 436491 Theropoda, 436492 Coelurosauria, 8782 Aves, 8825 Neognathae,
    1549675 Galloanserae, 8976 Galliformes, 9005 Phasianidae, 9072 Phasianinae, 9030 Gallus, 9031 Gallus gallus""",
    f"""{_EUKARYOTE}, 33090 Viridiplantae, 35493 Streptophyta, 131221 Streptophytina, 3193 Embryophyta,
    58023 Tracheophyta, 78536 Euphyllophyta, 58024 Spermatophyta, 3398 Magnoliophyta, 1437183 Mesangiospermae,
    71240 eudicotyledons, 91827 Gunneridae, 1437201 Pentapetalae, 71275 rosids, 91836 malvids, 3699 Brassicales,
    3700 Brassicaceae, 980083 Camelineae, 3701 Arabidopsis, 3702 Arabidopsis thaliana""",
    _YEAST,
    f"{_YEAST}, 559292 Saccharomyces cerevisiae S288C",
)
LINEAGES: dict[int, Lineage] = {list(groups)[-1]: groups for groups in map(_groups, _LINEAGES)}
