#pragma once

#include "metrics/readers/printedline.h"

namespace sortie::metrics {

/// Lines such as "Test: [10/50] Acc@1 80.0 (76.1)", which give one batch's figures and the averages so far.
/// However many there are, they stand for one point on each curve.
class EvaluationPass {
public:
    struct Average {
        std::string name;
        double value = 0;
    };

    /// Absent for any other line. `position` is the step that training has reached.
    static std::optional<EvaluationPass> of(const std::vector<PrintedValue> &values, std::string_view line,
                                            double position);

    [[nodiscard]] bool follows(const EvaluationPass &earlier) const;

    /// Takes the next line with results. If that sums the pass up, as " * Acc@1 76.3" does, its values are
    /// put under the pass's split, and replace the averages.
    void endWith(std::vector<PrintedValue> &values);

    [[nodiscard]] const std::vector<Average> &averages() const { return m_averages; }
    [[nodiscard]] double position() const { return m_position; }

private:
    std::vector<Average> m_averages;
    std::string m_split;
    double m_batch = 0;
    double m_batches = 0;
    double m_position = 0;
};

} // namespace sortie::metrics
