// Closing the terminal that the game was started from must lose no score.
#pragma once

// Makes that end the program as SIGTERM does, unless it was started to outlive its terminal.
void hangup_ends_gently(void);
