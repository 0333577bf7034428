"""Why the worlds fall: the whole dialogue, one hint, one refuted guess, or a table to step through.

`turns` cuts the dialogue into announcements, `reasons` finds why each is false where it is, and
`steps` puts that into words and data. `verifying` replays the data, sharing no code with them.
"""

from cluewise.knowledge.explaining.narrating import explain, hint, why_not
from cluewise.knowledge.explaining.timelines import Timeline, timeline

__all__ = ["Timeline", "explain", "hint", "timeline", "why_not"]
