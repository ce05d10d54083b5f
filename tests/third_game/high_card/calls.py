from companion.engine.inputs import Call
from companion.language.text import Text


class HighCardCall(Call):
    FOLD = "fold", Text("Fold")
