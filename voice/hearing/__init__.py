"""From sound in the room to what was meant: microphone, utterances, recognisers and phrases."""
