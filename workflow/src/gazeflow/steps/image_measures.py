"""The five measures of each picture's order and complexity."""

import numpy as np
import pandas as pd
from PIL import Image

from gazeflow.images.composition import regions_to_explain
from gazeflow.images.order import compressibility, entropy_and_complexity, palette_redundancy
from gazeflow.images.picture import Picture, Pictures

COLUMNS = ["stimulus", "m_b", "m_k", "m_s_inverse", "h_pe", "c_pe"]


def measure_images(pictures: Pictures, shard: int, shards: int, composition_share: float) -> pd.DataFrame:
    """Measures one of `shards` runs of the pictures, so that the shards joined keep the pictures' order."""
    with_image = pictures.with_image
    start, stop = (len(with_image) * part // shards for part in (shard, shard + 1))
    rows = [_measures(picture, composition_share) for picture in with_image[start:stop]]
    types = {**dict.fromkeys(COLUMNS, float), "stimulus": "str", "m_s_inverse": int}
    return pd.DataFrame(rows, columns=COLUMNS).astype(types)


def _measures(picture: Picture, composition_share: float) -> tuple[str | float, ...]:
    rgb = picture.load()
    luma = np.asarray(Image.fromarray(rgb).convert("L"))
    brightness = rgb[..., 0].astype(np.uint16) + rgb[..., 1] + rgb[..., 2]  # in the order of their mean
    return (
        picture.stimulus,
        palette_redundancy(rgb),
        compressibility(rgb),
        regions_to_explain(luma, composition_share),
        *entropy_and_complexity(brightness),
    )
