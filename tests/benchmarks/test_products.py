import copy

import pytest
import torch
from transformers import AutoModel, BertConfig, XLMRobertaConfig

from benchmarks.reproduce.products import speed_up_products


@pytest.mark.parametrize("config", [BertConfig, XLMRobertaConfig])
def test_faster_products_change_no_output_and_no_gradient(config):
    torch.manual_seed(0)
    sizes = {"hidden_size": 24, "num_hidden_layers": 2, "intermediate_size": 32, "vocab_size": 50}
    plain = AutoModel.from_config(config(**sizes), add_pooling_layer=False).eval()
    fast = copy.deepcopy(plain)
    speed_up_products(fast)
    mask = torch.arange(9) < torch.tensor([[9], [4], [6]])
    ids, direction = torch.randint(3, 50, (3, 9)), torch.randn(int(mask.sum()), 24)
    outcomes = []
    for model in (plain, fast):
        states = model(input_ids=ids, attention_mask=mask.long()).last_hidden_state[mask]
        (states * direction).sum().backward()
        outcomes.append([states, *(each.grad for each in model.parameters())])
    torch.testing.assert_close(*outcomes, atol=1e-4, rtol=1e-4)
