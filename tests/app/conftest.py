from tests.play import play as play
