#include "targets/kubernetes/processors.h"

#include "base/hash.h"
#include "platform/files.h"
#include "protocol/toolplace.h"
#include "support/processors.h"
#include "support/text.h"

namespace sortie::kubernetes {

namespace {

std::string installedAgent(const QString &processor)
{
    return processors::agentPath(machineOf(processor)).toStdString();
}

/// Each file here, by its path in a pod.
QMap<QString, std::string> programsFor(const QStringList &processors, bool withTools)
{
    QMap<QString, std::string> programs;
    for (const QString &processor : processors) {
        programs.insert(agentPathFor(processor), installedAgent(processor));
        for (const QString &tool : withTools ? QStringList{"uv", "micromamba"} : QStringList())
            programs.insert(agentHome + '/' +
                                toQt(protocol::placeOfTool(tool.toStdString(), processor == "arm64")),
                            sortie::processors::toolPath(tool, machineOf(processor)).toStdString());
    }
    programs.removeIf([](const auto &program) { return !pathExists(program.value()); });
    return programs;
}

/// Prints the first letter of its processor. Then it says "y" once it has the file that a line names, and
/// first "n" if that is to be sent.
constexpr const char *receiver =
    R"(uname -m | head -c 1; while read -r size path; do test -x "$path" || { new=$path.$$; mkdir -p "${path%/*}" && printf n && )"
    R"(head -c $size >"$new" && test $(wc -c <"$new") = $size && chmod 700 "$new" && mv -f "$new" "$path" )"
    R"(|| { rm -f "$new"; exit 1; }; }; printf y; done)";

char letterFrom(link::Pipe &pipe)
{
    char letter = 0;
    return pipe.read(&letter, 1).valueOr(0) == 1 ? letter : '\0';
}

Result<bool> offer(link::Pipe &pipe, const std::string &file, const QString &path)
{
    if (!pipe.write(std::to_string(fileSize(file)) + ' ' + path.toStdString() + '\n'))
        return false;
    if (const char first = letterFrom(pipe); first != 'n')
        return first == 'y';
    SORTIE_LET(bytes, readFile(file));
    return pipe.write(bytes) && letterFrom(pipe) == 'y';
}

} // namespace

QStringList servedProcessors()
{
    QStringList processors{"amd64", "arm64"};
    processors.removeIf([](const QString &one) { return !pathExists(installedAgent(one)); });
    return processors;
}

QString machineOf(const QString &processor)
{
    return processor == "arm64" ? processors::arm : processors::x86;
}

QString agentPathFor(const QString &processor)
{
    return agentHome + "/agents/" + toQt(digestOfFile(installedAgent(processor)).valueOr({}).hex());
}

Result<void> providePrograms(const Kubectl &kubectl, const QString &pod, const QStringList &processors,
                             bool withTools)
{
    SORTIE_LET(pipe, kubectl.exec(pod, receiver));
    const std::stop_callback interrupt(kubectl.stop(), [&opened = *pipe] { opened.close(); });
    QStringList others = processors;
    others.removeAll(letterFrom(*pipe) == 'a' ? "arm64" : "amd64");
    const QMap<QString, std::string> programs = programsFor(others, withTools);
    for (auto program = programs.cbegin(); program != programs.cend(); ++program) {
        SORTIE_LET(isThere, offer(*pipe, program.value(), program.key()));
        if (kubectl.stop().stop_requested())
            return cancelledError();
        if (!isThere)
            return makeError(ErrorCode::Failed,
                             Tr::tr("%1 could not be put on the volume claim in %2. Check that the claim has "
                                    "free space, and launch again.")
                                 .arg(toQt(program.value()), kubectl.target().text()),
                             toQt(pipe->errorOutput()));
    }
    return {};
}

} // namespace sortie::kubernetes
