"""The features of the classic priors."""

import math
from random import Random

from kropki.engine.classic import priors
from kropki.engine.classic.priors import LAST_DISTANCE, ROWS_START, STATES, mirror_images
from kropki.engine.classic.search import ClassicSearch
from kropki.engine.playouts.patterns import SIZE_CLASSES
from kropki.engine.search.mcts import Limit
from kropki.rules.game import referee_of
from kropki.training.classic.priors import sample_of
from tests.engine.positions import CAPTURE
from tests.helpers import from_diagram, orientations


def feature_sets(text):
    """For each candidate, all its features but those of the last dots, which a diagram lacks."""
    search = ClassicSearch(1, Random(0))
    search.think(referee_of(from_diagram(text, "sport")), Limit(math.inf, 1))
    states = (priors.LAST_DOT, priors.DOT_BEFORE)
    recent = {place * STATES + state for place in range(len(priors.WINDOW)) for state in states}
    far = ROWS_START + LAST_DISTANCE * SIZE_CLASSES
    return [
        [feature for feature in row[1 : 1 + row[0]] if feature < far and feature not in recent]
        for row in sample_of(search).features
    ]


def test_mirror_images_are_the_features_of_the_mirrored_positions():
    def canonical(sets):
        return tuple(sorted(tuple(sorted(features)) for features in sets))

    original = feature_sets(CAPTURE)
    mirrored = {canonical(image[features] for features in original) for image in mirror_images()}

    assert mirrored == {canonical(feature_sets(text)) for text in orientations(CAPTURE)}
    assert len(mirrored) == 8
