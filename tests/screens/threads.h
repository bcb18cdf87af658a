// Lets a test's clock stand still while the game's workers are busy, whichever workers it has.
#pragma once

// Returns once every other thread of the program is waiting for something.
void threads_wait_until_idle(void);
