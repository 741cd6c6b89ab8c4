#pragma once

#include "metrics/text.h"

#include <vector>

/// The names and numbers in one line of a trainer's output.
namespace sortie::metrics {

/// What a word of the output is, worked out once for each word.
class Vocabulary {
public:
    struct Meaning {
        int stepRank = 0;
        bool isBatch = false;
        bool isLoss = false;
        bool isMeasure = false; ///< A loss or a score.
        bool isBookkeeping = false;
        bool isSplit = false;  ///< Such as "val".
        bool hasSplit = false; ///< Such as "val_loss".
        bool isRecap = false;  ///< Such as "best": what follows was printed before.
    };

    Meaning meaningOf(std::string_view word);

private:
    TextMap<Meaning> m_meanings;
};

struct PrintedValue {
    std::string name;
    double value = 0;
    Vocabulary::Meaning meaning;
    bool isWhole = false;          ///< As a count or a status code would be written.
    bool hasTotal = false;         ///< As in "Epoch 3/10".
    std::string_view qualifier;    ///< The word before the name.
    std::string_view split;        ///< That it was put under.
    std::optional<double> average; ///< The 0.6 of "Loss 0.5 (0.6)".

    [[nodiscard]] bool isCounter() const { return meaning.stepRank > 0 || meaning.isBatch; }
    /// Makes "loss" "val loss", unless it has a split already or belongs to none.
    void putUnder(std::string_view label);
};

/// With ASCII in place of non-breaking and other spaces, and of the colon that Chinese text uses.
std::string withPlainGaps(std::string line);

/// A split's name covers the values after it, up to the next one: "Train: loss=1 acc=2 | Val: loss=3".
std::vector<PrintedValue> valuesIn(std::string_view line, Vocabulary &vocabulary);

/// The split that a line such as "Validation results:" announces; empty for any other line.
std::string_view splitAnnouncedBy(std::string_view line, Vocabulary &vocabulary);

/// The name that stands before the number with this decimal point; empty if there is none.
std::string_view nameBefore(std::string_view text, std::size_t point);

} // namespace sortie::metrics
