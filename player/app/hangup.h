// Closing the terminal that the game was started from must lose no score.
#pragma once

// Makes that end the program as SIGTERM does, unless it was started to outlive its terminal.
// Writing to a reader that has gone, such as the display or a log, fails and ends nothing.
void hangup_ends_gently(void);
