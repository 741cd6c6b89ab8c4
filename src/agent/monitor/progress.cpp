#include "agent/monitor/progress.h"

#include "base/textutil.h"

#include <algorithm>
#include <cstdio>
#include <ranges>

namespace sortie::agent {

namespace {

/// The share that a bar on this line shows: "45%|" from tqdm, or "45% ━" from Ultralytics.
std::optional<double> barShare(std::string_view line)
{
    const std::size_t sign =
        std::min({line.find("%|"), line.find("% ━"), line.find("% ─"), line.find("% ╸")});
    if (sign == std::string_view::npos)
        return std::nullopt;
    const std::string_view before = line.substr(0, sign);
    const auto percent = leadingNumber(before.substr(before.find_last_not_of("0123456789") + 1));
    return percent && *percent <= 100 ? std::optional(*percent / 100) : std::nullopt;
}

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion): the field widths rule out an overflow.
std::optional<double> epochShare(std::string line)
{
    std::ranges::transform(line, line.begin(), [](unsigned char c) {
        return c == '[' || c == ':' ? ' ' : char(std::tolower(c));
    });
    const std::size_t word = line.find("epoch ");
    const std::optional<double> bar = barShare(line);
    int epoch = 0;
    int total = 0;
    const char *start = line.c_str() + (word != std::string::npos ? word + 6 : 0);
    if ((word == std::string::npos && !bar) || std::sscanf(start, "%7d /%7d", &epoch, &total) != 2 ||
        epoch < 0 || epoch > total || total <= 0)
        return std::nullopt;
    // YOLOv5, known by its tqdm bar after a bare count, goes from 0 to the last epoch; the others from 1.
    const bool fromZero = epoch == 0 || (word == std::string::npos && contains(line, "%|"));
    return fromZero ? (epoch + bar.value_or(0)) / (total + 1) : (epoch - 1 + bar.value_or(0)) / total;
}

std::optional<double> etaSeconds(const std::string &line)
{
    const std::size_t at = line.find("eta: ");
    if (at == std::string::npos || !contains(line, "iter: "))
        return std::nullopt;
    int days = 0;
    int hours = 0;
    int minutes = 0;
    int seconds = 0;
    const char *text = line.c_str() + at + 5;
    if (std::sscanf(text, "%4d day%*[s,] %2d:%2d:%2d", &days, &hours, &minutes, &seconds) != 4) {
        days = 0;
        if (std::sscanf(text, "%4d:%2d:%2d", &hours, &minutes, &seconds) != 3)
            return std::nullopt;
    }
    return ((days * 24.0 + hours) * 60 + minutes) * 60 + seconds;
}
// NOLINTEND(bugprone-unchecked-string-to-number-conversion)

} // namespace

std::optional<Progress> readProgress(std::string_view output, bool &countsEpochs)
{
    const std::string text = plainText(output);
    const std::vector<std::string_view> lines = split(text, '\n');
    for (const std::string_view line : std::views::reverse(lines)) {
        if (const auto seconds = etaSeconds(std::string(line)))
            return Progress{.secondsLeft = *seconds};
        if (const auto share = epochShare(std::string(line))) {
            countsEpochs = true;
            return Progress{*share};
        }
    }
    // A bar with a label is about something else, such as a download or a scan of the data.
    const std::string_view last = lines.empty() ? "" : trimmed(lines.back());
    if (const auto share = barShare(last); share && !countsEpochs && leadingNumber(last))
        return Progress{*share};
    return std::nullopt;
}

} // namespace sortie::agent
