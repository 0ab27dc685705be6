"""GO's evidence codes for the ids of the Evidence and Conclusion Ontology (ECO), which GPAD files give.

Source: ECO's mapping to GAF codes. For each code, the first number is the code's own term. The others are
a choice of its narrower terms and, for IEA, of the other terms for automatic assertions.
"""

_NUMBERS = {
    "EXP": (269, 5613, 6033, 6054, 7062, 7064, 7066, 7068, 7076, 7078, 7080, 7082),
    "IDA": (314, 5589, 5590, 5592, 5595, 5597, 5601, 5801, 6013, 6042, 6062, 6064, 6067, 7692, 7695),
    "IPI": (353, 1807, 5620, 5644, 5805, 6030, *range(6074, 6091)),
    "IMP": (315, 1225, 5667, 5668, *range(6049, 6053), 6063, 7089),
    "IGI": (316, *range(6091, 6098)),
    "IEP": (270, 279, 5648, 5653, 5657, 6002, 6068),
    "HTP": (6056, 6059),
    "HDA": (7005,),
    "HMP": (7001,),
    "HGI": (7003,),
    "HEP": (7007,),
    "IBA": (318,),
    "IBD": (319,),
    "IKR": (320,),
    "IRD": (321,),
    "ISS": (250,),
    "ISO": (266,),
    "ISA": (247, 30, 31, 32),
    "ISM": (255, 257, 260, 262, 264),
    "IGC": (317, 354),
    "RCA": (245,),
    "TAS": (304, 6017),
    "NAS": (303,),
    "IC": (305, 306),
    "ND": (307,),
    "IEA": (501, 203, 249, 256, 259, 265, 313, 322, 323, 363, 364, 366, 7322, 7669, 7826, 7828),
}
_CODES = {f"ECO:{number:07d}": code for code, numbers in _NUMBERS.items() for number in numbers}


def evidence_code(text: str) -> str:
    """GO's code for an ECO id, or else `text` itself: `evidence_code("ECO:0000314")` is "IDA"."""
    return _CODES.get(text, text)
