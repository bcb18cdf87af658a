// What PortAudio needs done differently on each operating system.
#pragma once

#include <portaudio.h>

// The sound libraries print dozens of lines about devices that they could not use.
// Between these two calls, stderr goes nowhere.
int host_silence_stderr(void);
void host_restore_stderr(int saved);

// Before the stream starts: real-time priority where it is allowed, and no chatter.
void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api);
