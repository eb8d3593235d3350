# Scenic has no discs in two dimensions, so a base or a token is the square inside it.
from sampling import BARRIERS, MODELS, OBJECTIVES, layout

width, height = globalParameters.board
workspace = Workspace(RectangularRegion((width / 2, height / 2), 0, width, height))
boxes = layout(DiscreteRange(0, 2**30), width, height)

for number in range(1 + len(BARRIERS)):
    box = boxes[number]
    new Object at box[0] @ box[1], with width box[2], with length box[3], with requireVisible False
for number in range(OBJECTIVES + 2 * MODELS):
    box = boxes[1 + len(BARRIERS) + number]
    new Object at box[0] @ box[1], with width 0.7, with length 0.7, with requireVisible False
