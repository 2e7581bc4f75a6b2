"""What every problem's commands share: options, files, progress, and how a report gets out."""
