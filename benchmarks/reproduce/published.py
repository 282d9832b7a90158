"""Other people's dev F1, in percent. Nothing here was measured by this project."""

# Huang, Li, Xia and Weng, "A Novel Initial Reminder Framework for Acronym Extraction", SDU@AAAI-22.
PAPER_MACRO = {
    "rule": {"danish": 70.21, "spanish": 56.67},
    "bilstm-crf": {"danish": 76.71, "spanish": 77.17},
    "bert-crf": {"danish": 86.73, "spanish": 83.97},
    "roberta-crf": {"danish": 89.79, "spanish": 86.67},
    "irf-bert-base": {"danish": 91.33, "spanish": 87.42},
    "irf-bert-large": {"danish": 95.32, "spanish": 90.35},
    "irf-roberta-large": {"danish": 97.44, "spanish": 92.33},
}
# The paper's system that each shorter run stands beside.
_COUNTERPARTS = {
    "bert-crf-cpu": "bert-crf",
    "roberta-crf-cpu": "roberta-crf",
    "irf-bert-base-cpu": "irf-bert-base",
}
# The paper does not say which language these are for.
PAPER_LONG_FORMS = {
    "bert-crf": 80.42,
    "roberta-crf": 83.44,
    "irf-bert-base": 85.31,
    "irf-roberta-large": 90.13,
}
# Kannen et al., github.com/nitkannen/CABACE-AAAI-22.
CABACE_MACRO = {
    "danish": 95.03,
    "spanish": 89.34,
    "french": 94.05,
    "english-legal": 86.81,
    "english-scientific": 85.09,
    "vietnamese": 84.13,
}


def paper_macro(system: str, corpus: str) -> float | None:
    return PAPER_MACRO.get(_COUNTERPARTS.get(system, system), {}).get(corpus)
