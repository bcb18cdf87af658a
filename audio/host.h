// What PortAudio needs done differently on each operating system.
#pragma once

#include <portaudio.h>

// Before the stream starts: real-time priority where it is allowed, and no chatter.
void host_prepare_stream(PaStream *stream, PaHostApiTypeId host_api);
