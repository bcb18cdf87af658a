// All that is tied to one system.
#pragma once

// Makes the calling thread give way to drawing and sound, for good.
void platform_lower_thread_priority(void);
