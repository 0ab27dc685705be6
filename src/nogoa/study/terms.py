"""The study's methods and measures, as the report explains them."""

TERMS = {
    "noisy": "In the historical release and gone from the recent one. Withdrawn is not the same as wrong.",
    "F1": "One figure for both precision (how many of the flagged annotations were noisy) and recall (how many "
    "of the noisy ones were flagged). It runs from 0 to 1, and higher is better.",
    "bootstrap": "Measuring again on many random subsets of the genes, to see how much a figure varies.",
    "Random": "A baseline method that flags annotations by chance.",
    "LF": "Lowest frequency: a method that flags the terms which the fewest genes have.",
    "NtN": "A method, named after its weighting of terms, that flags what the main patterns of the gene-by-term "
    "matrix (its singular value decomposition) do not bear out.",
    "NoisyGOA": "An earlier method, which flags the terms least like those of the gene's nearest genes.",
    "SR": "Sparse representation: a method that rebuilds a gene's annotations from a few similar genes, and lets "
    "those vote on each of its terms.",
    "EC": "Evidence codes: a method that flags the annotations whose kinds of evidence were withdrawn most often "
    "in earlier releases.",
    "NtN+EC": "A blend of the scores of NtN and EC.",
    "NoisyGOA+EC": "A blend of the scores of NoisyGOA and EC.",
    "NoGOA": "The method that Yu et al. (2017) propose: a blend of the scores of SR (votes of similar genes) "
    "and EC (evidence codes).",
    "Learned": "nogoa's own method, which is in none of the papers: a model of which annotations the next "
    "release withdraws, trained on other species and on earlier releases.",
    "alpha": "The weight of SR's votes in NoGOA. The rest of the weight goes to the evidence codes.",
    "theta": "The weight of an unstable evidence code. The other codes weigh 1.",
    "tau": "The share of its annotations that an evidence code must lose to count as unstable.",
    "lambda": "The penalty that keeps the number of voting genes in SR small.",
    "MicroAvgF1": "The F1 of the predicted terms, with all genes and terms pooled.",
    "MacroAvgF1": "The F1 of the predictions for each term, as a mean over the terms.",
    "AvgPrec": "Average precision: how near the top a gene's true terms are ranked, from 0 to 1.",
    "AvgROC": "How well a term's true genes are ranked above the others: 0.5 by chance, and 1 at best.",
    "Fmax": "The best F1 of the predictions at any threshold.",
    "Smin": "The least information that the predictions miss or get wrong at any threshold. Lower is better.",
}
