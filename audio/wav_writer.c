#include "audio/wav_writer.h"

#include "audio/sample.h"
#include "base/error.h"
#include "base/file_draft.h"

#include <errno.h>
#include <sndfile.h>

// A WAV header counts bytes in 32 bits.
#define MAX_FRAMES ((INT64_C(1) << 30) - 1024)

struct WavWriter {
    FileDraft *draft;
    SNDFILE *file;
    int failure; // an errno value
};

WavWriter *wav_writer_open(const char *path, int rate_hz, int64_t frames, GError **error) {
    if (frames > MAX_FRAMES) {
        error_set(error, ERROR_LIMIT, "%.0f minutes of sound are more than a WAV file holds",
                  (double)frames / rate_hz / 60);
        return NULL;
    }
    g_autoptr(FileDraft) draft = file_draft_new(path, error);
    if (draft == NULL)
        return NULL;
    SF_INFO info = {
        .samplerate = rate_hz, .channels = 2, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open_fd(file_draft_descriptor(draft), SFM_WRITE, &info, SF_FALSE);
    if (file == NULL) {
        error_set_errno(error, sf_error(NULL) == SF_ERR_SYSTEM ? errno : EINVAL);
        return NULL;
    }
    WavWriter *writer = g_new0(WavWriter, 1);
    writer->draft = g_steal_pointer(&draft);
    writer->file = file;
    return writer;
}

bool wav_writer_add(WavWriter *writer, const float *stereo, size_t frames) {
    g_autofree int16_t *pcm = g_new(int16_t, 2 * frames);
    sample_quantise(stereo, pcm, 2 * frames);
    errno = 0;
    if (sf_writef_short(writer->file, pcm, (sf_count_t)frames) != (sf_count_t)frames)
        writer->failure = errno != 0 ? errno : EIO;
    return writer->failure == 0;
}

bool wav_writer_close(WavWriter *writer, GError **error) {
    g_autoptr(FileDraft) draft = writer->draft;
    int failure = writer->failure;
    if (sf_close(writer->file) != 0 && failure == 0)
        failure = EIO;
    g_free(writer);
    return failure == 0 ? file_draft_commit(draft, error) : error_set_errno(error, failure);
}
