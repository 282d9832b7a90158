"""The unit encoder: H = Encode(words; initials), with optional token vectors mixed in."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from spacy_irf.core.features import INITIAL_COLUMNS, LEXICAL_COLUMNS, table_rows
from spacy_irf.core.settings import Settings


class _Convolution(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.dilation = dilation
        self.norm = nn.LayerNorm(width)
        self.linear = nn.Linear(3 * width, width)

    def forward(self, vectors: Tensor, live: Tensor) -> Tensor:
        step = self.dilation
        if self.training:
            normal = self.norm(vectors) * live
            padded = functional.pad(normal, (0, 0, step, step))
            window = torch.cat([padded[: -2 * step], normal, padded[2 * step :]], dim=1)
            return vectors + torch.relu(self.linear(window))
        # The same sum without the copies, which cost a third of the time.
        normal = self.norm(vectors).mul_(live)
        before, here, after = self.linear.weight.T.chunk(3)
        total = torch.addmm(self.linear.bias, normal, here)
        total[step:].addmm_(normal[:-step], before)
        total[:-step].addmm_(normal[step:], after)
        return total.relu_().add_(vectors)


class UnitEncoder(nn.Module):
    """Convolutions see a fixed distance, so a long text can be read in pieces, exactly."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        width = settings.width
        self.initials = settings.initials
        self.table = nn.Parameter(torch.randn(table_rows(settings.word_rows), width) * 0.05)
        self.tokens = nn.Linear(settings.token_width, width) if settings.token_width else None
        self.layers = nn.ModuleList(_Convolution(width, step) for step in settings.dilations)
        self.norm = nn.LayerNorm(width)

    def forward(
        self, ids: Tensor, live: Tensor, token_vectors: Tensor | None, dropout: float = 0.0
    ) -> Tensor:
        return self.in_context(self.embed(ids, token_vectors, dropout), live, dropout)

    def embed(self, ids: Tensor, token_vectors: Tensor | None, dropout: float = 0.0) -> Tensor:
        """(positions, columns) ids and (positions, token width) vectors to (positions, width)."""
        if not self.initials:
            ids = ids[:, :-INITIAL_COLUMNS]
        if self.training:
            # Hiding whole words teaches the network to cope with words that it has never seen.
            shown = torch.ones(ids.shape, device=ids.device)
            shown[:, :LEXICAL_COLUMNS] = torch.rand_like(shown[:, :1]) >= dropout
            shown[:, 0] *= torch.rand_like(shown[:, 0]) >= dropout
            vectors = functional.embedding_bag(
                ids, self.table, mode="sum", per_sample_weights=shown
            )
        else:
            vectors = functional.embedding_bag(ids, self.table, mode="sum")
        if self.tokens is not None and token_vectors is not None:
            vectors = vectors + self.tokens(token_vectors)
        return vectors

    def in_context(self, vectors: Tensor, live: Tensor, dropout: float = 0.0) -> Tensor:
        vectors = functional.dropout(vectors, dropout, self.training)
        for layer in self.layers:
            vectors = layer(vectors, live[:, None])
        return self.norm(vectors)
