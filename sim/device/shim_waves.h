// A part of shim.cpp: the file that the waves go to.
//
// Verilator's FST writer checks no write, and maps its work files into memory, so a full disk would
// kill it with a bus error. So all its files are in memory, and the finished one is copied out.
#ifndef DEVICE_SHIM_WAVES_H
#define DEVICE_SHIM_WAVES_H

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <string>

#include <fnmatch.h>
#include <sys/mman.h>
#include <unistd.h>

#include <verilated_fst_c.h>

// The linker puts these two in the place of the C library's.
extern "C" FILE *__wrap_tmpfile()
{
    return fdopen(memfd_create("waves", MFD_CLOEXEC), "w+");
}

extern "C" FILE *__real_fopen(const char *path, const char *mode);
extern "C" FILE *__wrap_fopen(const char *path, const char *mode)
{
    const bool beside_waves = fnmatch("/proc/self/fd/*.hier", path, 0) == 0;
    return beside_waves ? __wrap_tmpfile() : __real_fopen(path, mode);
}

class WaveFile
{
  public:
    template <class Model> WaveFile(Model &model, const char *path) : path(path)
    {
        model.trace(&writer, 99);
        writer.open(("/proc/self/fd/" + std::to_string(contents)).c_str());
        check(writer.isOpen());
    }

    ~WaveFile()
    {
        close(contents);
    }

    void dump(uint64_t time)
    {
        if (writer.isOpen()) {
            writer.dump(time);
        }
    }

    // Returns why the file could not be written, or nothing.
    std::string finish()
    {
        if (writer.isOpen()) {
            writer.close();
            copy_out();
        }
        return cause == 0 ? "" : std::string("cannot write the waves: ") + std::strerror(cause);
    }

  private:
    bool check(bool succeeded)
    {
        cause = succeeded || cause != 0 ? cause : errno;
        return succeeded;
    }

    void copy_out()
    {
        FILE *file = std::fopen(path.c_str(), "wb");
        if (!check(file != nullptr)) {
            return;
        }
        char block[BUFSIZ];
        for (ssize_t size; cause == 0 && (size = read(contents, block, sizeof block)) > 0;) {
            check(std::fwrite(block, size, 1, file) == 1);
        }
        check(std::fclose(file) == 0);
    }

    const std::string path;
    const int contents = memfd_create("waves", MFD_CLOEXEC);
    VerilatedFstC writer;
    int cause = 0; // the first errno
};

#endif
