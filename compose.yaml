# For Linux with PulseAudio or PipeWire. See docs/installing.md.
services:
  table:
    build: .
    network_mode: host # so that the QR code holds the laptop's own address
    user: "${USER_ID:-1000}"
    environment:
      PULSE_SERVER: unix:/run/pulse/native
    volumes:
      - ${XDG_RUNTIME_DIR}/pulse:/run/pulse
      - ./data:/data
