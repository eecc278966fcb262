// Comes before every source file. Windows claims some of our names, in headers that are read only once.
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define tell windows_tell
#include <io.h>
#include <winerror.h>

#undef tell
#undef ERROR_CANCELLED
#undef SEVERITY_ERROR
