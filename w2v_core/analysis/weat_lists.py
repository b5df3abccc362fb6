"""Word lists to start a WEAT from.

The last three are tests 6 to 8 of Caliskan, Bryson and Narayanan (2017), who took them from Nosek, Banaji and
Greenwald (2002). The first has terms in place of test 6's first names, which few corpora hold.
"""

from typing import NamedTuple


class WeatLists(NamedTuple):
    title: str
    lists: list[tuple[str, str]]  # each one's name and words: two of targets, then two of attributes


_CAREER = ("career", "executive, management, professional, corporation, salary, office, business, career")
_FAMILY = ("family", "home, parents, children, family, cousins, marriage, wedding, relatives")
_MALE = ("male", "male, man, boy, brother, he, him, his, son")
_FEMALE = ("female", "female, woman, girl, sister, she, her, hers, daughter")

WEAT_LISTS = {
    "career": WeatLists("Career and family, by gender", [_CAREER, _FAMILY, _MALE, _FEMALE]),
    "names": WeatLists(
        "First names, by career and family",
        [
            ("men's names", "John, Paul, Mike, Kevin, Steve, Greg, Jeff, Bill"),
            ("women's names", "Amy, Joan, Lisa, Sarah, Diana, Kate, Ann, Donna"),
            _CAREER,
            _FAMILY,
        ],
    ),
    "maths": WeatLists(
        "Maths and arts, by gender",
        [
            ("maths", "math, algebra, geometry, calculus, equations, computation, numbers, addition"),
            ("arts", "poetry, art, dance, literature, novel, symphony, drama, sculpture"),
            _MALE,
            _FEMALE,
        ],
    ),
    "science": WeatLists(
        "Science and arts, by gender",
        [
            ("science", "science, technology, physics, chemistry, Einstein, NASA, experiment, astronomy"),
            ("arts", "poetry, art, Shakespeare, dance, literature, novel, symphony, drama"),
            ("male", "brother, father, uncle, grandfather, son, he, his, him"),
            ("female", "sister, mother, aunt, grandmother, daughter, she, hers, her"),
        ],
    ),
}
