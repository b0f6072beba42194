"""Two laptops on one clock, each with the campaign closed between one sitting and the next."""

import shutil

from tests.play import Play


class Laptop(Play):
    def __init__(self, folder, clock=None):
        folder.mkdir()
        super().__init__(folder)
        self.clock = clock or self.clock

    def sit(self, *lines):
        """Open, run these a minute from now, and close. Gives the last reply."""
        self.clock.wait(60)
        self.reopen()
        reply = self.do("take over", *lines)
        self.reopen()
        return reply

    def edit(self, old, new):
        self.close()
        text = self.text
        assert old in text
        self.path.write_text(text.replace(old, new, 1), "utf-8")

    def append(self, text):
        self.close()
        self.path.write_text(self.text + text, "utf-8")

    def put_back(self, text):
        self.close()
        self.path.write_text(text, "utf-8")

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def clashes(self):
        return self.show("clashes")["clashes"]

    @property
    def told(self):
        return " ".join(self.session.notices())


def carry(source, target):
    """The file alone."""
    source.close()
    target.put_back(source.text)


def sync(source, target):
    """The whole folder, with even those files that the target has newer."""
    carry(source, target)
    shutil.copytree(source.history, target.history, dirs_exist_ok=True)


def part(home, away, shared, at_home, while_away):
    """Both go on from what they shared, and then the copy comes home. Gives the reply to `catch up`."""
    home.sit(shared)
    carry(home, away)
    home.sit(at_home)
    away.sit(while_away)
    carry(away, home)
    return home.sit("catch up")
