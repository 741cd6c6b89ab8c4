#pragma once

#include "starters/conversion.h"

/// One pair of functions for each format: whether a document is of it, and how it converts.
namespace sortie::starters {

bool isSkyPilotTask(const Node &root);
void convertSkyPilot(const Node &task, Conversion &out);

/// A Job, or a CronJob or Pod, which hold the same things.
bool isKubernetesJob(const Node &root);
/// The other documents of the file are searched for the Secrets and ConfigMaps that the job names.
void convertKubernetes(const Node &job, const std::vector<Node> &documents, Conversion &out);

bool isGradientConfig(const Node &root);
void convertGradient(const Node &config, Conversion &out);

} // namespace sortie::starters
