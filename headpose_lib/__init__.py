"""Classical head pose estimation: the library behind the course in ``notebooks/``.

A pose is ``(yaw, pitch)`` in degrees. Yaw is negative when people turn to their own left, so that
the nose points at the picture's right edge. Pitch is positive looking up.
"""
