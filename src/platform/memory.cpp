#include "platform/memory.h"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>

namespace sortie {

std::string_view mapFile(int fd, std::size_t size)
{
    const void *start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fd, 0);
    return start == MAP_FAILED ? std::string_view()
                               : std::string_view(static_cast<const char *>(start), size);
}

void unmapFile(std::string_view bytes)
{
    ::munmap(const_cast<char *>(bytes.data()), bytes.size());
}

void keepFreedMemory()
{
#ifdef __GLIBC__
    ::mallopt(M_MMAP_THRESHOLD, 512 << 20);
    ::mallopt(M_TRIM_THRESHOLD, 1 << 30);
#endif
}

void *loadFunction(const std::string &name, const char *function, std::string &whyNot)
{
    void *library = ::dlopen(("lib" + name + ".so").c_str(), RTLD_LAZY);
    void *found = library ? ::dlsym(library, function) : nullptr;
    if (const char *reason = ::dlerror())
        whyNot = reason;
    return found;
}

} // namespace sortie
