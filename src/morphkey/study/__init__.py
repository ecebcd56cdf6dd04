"""The study of Kosyak and Tyers (2022): AWD-LSTM language models over morphs and over statistical pieces."""
