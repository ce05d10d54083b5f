"""People with real cards at a table with computers. They go by the JSON view alone."""

from random import Random

from companion.demo.hands import TAGS

CONTROLS = {tag.word: tag for tag in TAGS if tag.deck == "controls"}


class Dealer:
    """Keeps the pile, the people's hands and the computers' mats, and taps tags.

    It checks that each card shown as a computer's lay on a place that was named.
    """

    def __init__(self, game, seed=0, highest=104):
        self._luck = Random(seed)
        self._cards = [
            tag
            for tag in TAGS
            if tag.deck == game and (game != "6nimmt" or int(tag.word) <= highest)
        ]
        self._round = None
        self.cards_checked = 0

    def shuffle(self):
        self.pile = [tag for tag in self._cards if not tag.word.startswith("i")]
        self._luck.shuffle(self.pile)
        self.hands, self.mats, self.forward = {}, {}, {}
        self.down, self.discards = [], []

    def draw(self):
        if not self.pile:
            self.pile, self.discards = self.discards, []
        return self.pile.pop()

    def see(self, view):
        """Every view, in order: the cards are moved as its events say."""
        for event in view["events"]:
            player = event.get("player")
            if event["kind"] == "places_chosen":
                mat = self.mats[player]
                self.forward[player] = {at: mat.pop(at) for at in event["places"]}
            elif event["kind"] == "card_played" and player in view["computers"]:
                self._turn_up(player, [str(event["card"])])
            elif event["kind"] == "revealed":
                self._reveal(event, view)

    def next_tag(self, view):
        number = view["round"] + view["round_over"]
        if number != self._round:
            self._round = number
            self.shuffle()
        if dealing := view["dealing"]:
            mat = self.mats.setdefault(dealing["player"], {})
            assert dealing["place"] == min(set(range(1, 40)) - set(mat))
            mat[dealing["place"]] = self.draw()
            return mat[dealing["place"]]
        if view["game"] == "6nimmt":
            return self._in_nimmt(view)
        return self._in_inchiki(view)

    def _turn_up(self, player, faces):
        cards = self.forward.pop(player)
        assert sorted(tag.word for tag in cards.values()) == sorted(faces)
        self.cards_checked += len(cards)
        return cards

    def _in_nimmt(self, view):
        if view["choosing"] and not view["round_over"]:
            return CONTROLS[f"row{view['choosing'][0]}"]
        if view["round_over"] and view["options"].get("careful") == "yes":
            return CONTROLS["confirm"]
        return self.draw()

    def _hand(self, player, size):
        hand = self.hands.setdefault(player, [])
        while len(hand) + len(self.down) < size:
            hand.append(self.draw())
        return hand

    def _in_inchiki(self, view):
        if 0 in view["hands"].values() and not view["round_over"]:
            return CONTROLS["confirm"]
        if view["instruction"] is None or view["round_over"]:
            instructions = [tag for tag in self._cards if tag.word.startswith("i")]
            return self._luck.choice(instructions)
        player = view["player"]
        if player not in view["computers"]:
            hand = self._hand(player, view["hands"][player])
            right = [tag for tag in hand if tag.word == str(view["instruction"])]
            may_bluff = len(hand) > 1 and not self.down
            if cards := right or (hand[:1] if may_bluff else []):
                hand.remove(cards[0])
                self.down.append(cards[0])
                return cards[0]
            if not self.down:
                return CONTROLS["pass"]
            if not hand or view["judge"] in view["computers"]:
                return CONTROLS["confirm"]
        return CONTROLS[self._luck.choice(["cheat", "honest", "honest"])]

    def _reveal(self, event, view):
        player, go_back = event["player"], event["verdict"] in ("caught", "false_win")
        if player in view["computers"]:
            assert event["verdict"] not in ("foul", "false_win")
            cards = self._turn_up(player, event["cards"])
            if go_back:
                self.mats[player] |= cards
            else:
                self.discards += cards.values()
        else:
            (self.hands[player] if go_back else self.discards).extend(self.down)
        self.down = []
