"""The questions that the stored counts cannot answer, so that baskets are counted again."""
